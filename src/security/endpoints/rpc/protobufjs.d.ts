// The package's main module would bring its code generator along.
declare module 'protobufjs/src/tokenize.js' {
  import { tokenize } from 'protobufjs';
  export default tokenize;
}
