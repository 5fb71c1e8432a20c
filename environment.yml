# conda env create -f environment.yml
# conda activate perceptron-lab
# perceptron-lab
name: perceptron-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  - pip:
      # The course, and with it every library: conda-forge lacks many of them for Python 3.15.
      - --editable .
