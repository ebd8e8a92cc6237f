# A second site on the same engine. With Forward Pass installed, run this in its folder:
#   pip install -r requirements.txt && mkdocs serve
# or, with Zensical:
#   zensical build && livecells finish
site_name: How long is a year?

theme:
  name: material
  font: false
  features: [navigation.instant]

plugins: # for MkDocs. With Zensical, `livecells finish` does their work
  - search
  - livecells
  - livecells-mathml

markdown_extensions:
  - livecells:
      package: orbits
      extra_packages: [tabulate]
      data_files: [data/planets.csv]
  - livecells-mathml
