# What scripts/run and scripts/test take from conda-forge where there is no apt. See scripts/tools.sh.
name: iklab
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - eigen
  - fast_float
  - fmt
  - nlohmann_json
  - tinyxml2
  - icu
  - cli11
  - imgui
  - glfw
  - glad
  - glm
  - assimp
  - fcl
  - giflib
  - minizip
  - yaml
  - libpng
  - zlib
  - font-inter
  - font-ttf-dejavu
  - sel(linux): libegl-devel
  - sel(linux): libgl-devel
  # For the tests.
  - gtest
  - gmock
  - benchmark
  - orocos-kdl
  - urdfdom
  - python
  - pybind11
  - pillow
  - numpy
  - sympy
  - poppler
  - librsvg
  - sel(linux): xorg-xvfb-server
  - sel(linux): xdotool
  - sel(linux): xclip
  - sel(linux): python-xlib
