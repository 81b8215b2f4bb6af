package: api
output: api.gen.go
generate:
  models: true
  echo-server: true
compatibility:
  always-prefix-enum-values: true
  # A schema that extends another embeds it.
  schema-merging-behavior: v1
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [ICCID, ICCIDs, IMEI, MSISDN, MB]
