# Everything from conda-forge, nvcc included: for other distributions, and for users without root
# or a CUDA Toolkit. WARPLIFE_CONDA=1 ./run makes and uses it.
name: warplife
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake>=3.25
  - ninja
  - pkg-config
  - gcc=13
  - gxx=13
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-cudart-static
  - cuda-nvrtc-dev
  - cuda-nvtx-dev
  - glfw
  - glad
  - libgl-devel
  - imgui>=1.92
  - glm
  - libhwy
  - cli11
  - nlohmann_json
  - fmt
  - gmp
  - openssl
  - zlib
  - libpng
  - giflib
  - libarchive
  - fontconfig
  - font-inter
  - font-ttf-source-code-pro
  - xorg-xorgproto
  - gtest
  - gmock
  - libboost-devel
