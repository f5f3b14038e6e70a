name: parlor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust >=1.95
  - rust-src
  # On macOS and Windows this still needs the system's own build tools: see the README.
  - c-compiler
  - python >=3.11
  - jupyterlab >=4.4,<5
  - nbconvert >=7.16,<8
  - psutil
