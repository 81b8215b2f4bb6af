release: bin/simdesk migrate
web: bin/simdesk web
worker: bin/simdesk worker
