name: phaseloop
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=15.3.0
  - meson=1.12.0
  - ninja=1.13.2
  - pkg-config=0.29.2
  - mold=2.40.4
  - ccache=4.14
  - patchelf=0.19.2
  - libuv=1.52.1
  - quickjs=2025.09.13
  - libopenssl-static=3.6.4
  - zlib=1.3.2
  - spdlog=1.17.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - cpp-httplib=0.43.2
  - gtest=1.17.0
  - gmock=1.17.0
  - benchmark=1.9.5
  - clang-tools=22.1.0
  - shellcheck=0.11.0
  - ruff=0.16.9
  - nodejs=24.16.0
