# conda env create -f environment.yml
# conda activate perceptron-lab
# perceptron-lab
name: perceptron-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.3
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbconvert-core>=7.16.6
  - numpy>=2.0
  - pillow>=10.1
  - psutil>=6.0
  - pyzmq>=26.2
  - scikit-learn>=1.6
  - tqdm>=4.66
  - xlsxwriter>=3.2
  - pip
  - pip:
      # The course itself. pip adds the rest of what it needs: the Chinese menus,
      # math-core (formulas in exported pages) and python-calamine (spreadsheets).
      - --editable .
