// This release ships without its declarations, and re-exports the common package unchanged.
declare module 'onnxruntime-node' {
  import * as ort from 'onnxruntime-common';
  export default ort;
}
