name: phaseloop-wasm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
