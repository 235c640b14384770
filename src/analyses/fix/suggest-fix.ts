export { ask as suggestFix } from '../ask/ask';
