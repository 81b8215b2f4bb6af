#!/usr/bin/env bash
# Keeps what a released program leaves behind, for release_test.go:
#
#   git archive RELEASE | tar -x -C SOURCE && make -C SOURCE build
#   e2e/testdata/make-release.sh SOURCE e2e/testdata/release-SCHEMA
#
# release-15 is from f91767a, on PostgreSQL 15, whose backups every supported version can read. Never edit one.
#
#   backup.dump       what its `simdesk backup` wrote of a small demo
#   folder/           that demo's data folder, less the cluster. Its keys and passwords open nothing but this backup
#   answers.tsv       API paths, each with what the release answered just before the backup
#   walk-through.md   that section of its docs/api.md
set -euo pipefail
source=$1 kept=$2 data=${DATA:-$(mktemp -d)}
unset DATABASE_URL SIMDESK_DATABASE_URL
mkdir -p "$data" "$kept/folder"

"$source/bin/simdesk" demo --data "$data" --cards "${CARDS:-30}" --now 2026-03-10T10:00:00+08:00 --listen 127.0.0.1:0 >"$data/said" &
demo=$!
trap 'kill $demo; wait $demo; [ -n "${DATA:-}" ] || rm -rf "$data"' EXIT
until address=$(grep -o 'http://[0-9.:]*' "$data/said"); do kill -0 $demo; sleep 1; done
api() {
	curl -sS --fail-with-body --retry 3 -X "$1" "$address/api/$2" \
		-H "Authorization: Bearer $(cat "$data/api-token")" -H 'Content-Type: application/json' "${@:3}"
}

card=89860400000000000001
{
	api POST admin/cards -d '{"iccid": "'$card'", "carrier_account": "mobile", "customer": "华南电表"}'
	api POST admin/orders -d '{"iccid": "'$card'", "package_code": "M-1G"}' -H 'Idempotency-Key: shop-1001'
	api POST admin/orders -d '{"iccid": "'$card'", "package_code": "M-1G"}' -H 'Idempotency-Key: shop-1002'
	api POST admin/cards/$card/notes -d '{"note": "装在三号楼"}'
	api POST sandbox/clock -d '{}'
	api PUT sandbox/cards/$card -d '{"usage_mb": 1100}'
	api POST admin/polls -d '{"kind": "usage", "iccids": ["'$card'"]}'
	api POST sandbox/clock -d '{}'
} >/dev/null

for path in {packages,cards,devices,orders,alerts,batches}?limit=500 cards/$card{,/usage,/history}; do
	printf '/api/admin/%s\t%s\n' "$path" "$(api GET "admin/$path")"
done >"$kept/answers.tsv"
"$source/bin/simdesk" backup "$kept/backup.dump" --data "$data"
cp "$data"/{api-token,cookie.key,encryption.key,password,postgres.json} "$kept/folder"
sed -n '/^## Walk-through/,/^## Conventions/p' "$source/docs/api.md" | sed '$d' >"$kept/walk-through.md"
