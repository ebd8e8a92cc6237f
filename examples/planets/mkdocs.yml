# A second site on the same engine. With Forward Pass installed, run this in its folder:
#   pip install -r requirements.txt && mkdocs serve
site_name: How long is a year?

theme:
  name: material
  font: false

plugins:
  - livecells:
      package: orbits
      extra_packages: [tabulate]
      data_files: [data/planets.csv]
