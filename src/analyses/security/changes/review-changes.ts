export { security as reviewChanges } from '../security';
