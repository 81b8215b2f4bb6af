#!/bin/sh
# Prints the licence of everything that is built into the program. Run it from the checkout's root.
set -eu

modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/simdesk)
{
	echo "$(go env GOVERSION) $(go env GOROOT)"
	echo "$modules" | sort -u
	for folder in static/lib/*; do echo "${folder##*/}@$(cat "$folder/VERSION") $folder"; done
} | while read -r name folder; do
	printf '\n======== %s ========\n\n' "$name"
	find "$folder/" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} + | grep '' ||
		echo "It comes with no licence file: see its source."
done
