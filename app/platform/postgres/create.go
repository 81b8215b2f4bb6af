package postgres

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// settings suit short indexed transactions, and batches that rewrite the same
// rows all day, on solid-state disks. ALTER SYSTEM overrides them.
const settings = `
# SimDesk
max_connections = 200
shared_buffers = 512MB
work_mem = 16MB
maintenance_work_mem = 256MB
max_wal_size = 4GB
checkpoint_timeout = 15min
autovacuum_vacuum_scale_factor = 0.05
autovacuum_analyze_scale_factor = 0.02
autovacuum_vacuum_cost_limit = 1000
log_checkpoints = off
timezone = UTC
`

const throwawaySettings = `
max_connections = 600
shared_buffers = 256MB
max_wal_size = 1GB
fsync = off
synchronous_commit = off
full_page_writes = off
`

// create builds the cluster in a draft folder and then moves it into place, so
// that an interrupted first run leaves nothing half made.
func (f folder) create(ctx context.Context, t tools, throwaway bool) error {
	draft, err := f.newDraft()
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft.Name())
	defer draft.Close()

	password := rand.Text()
	if err := f.writeState(state{Password: password}); err != nil {
		return err
	}
	passwordPath := filepath.Join(draft.Name(), "password")
	if err := os.WriteFile(passwordPath, []byte(password), 0o600); err != nil {
		return err
	}
	if err := errors.Join(t.chown(passwordPath), t.chown(draft.Name())); err != nil {
		return err
	}

	data := filepath.Join(t.pathTo(draft), "data")
	initdb := t.command(draft, "initdb", "-D", data, "--username", name, "--auth", "scram-sha-256",
		"--pwfile", filepath.Join(t.pathTo(draft), "password"), "--encoding", "UTF8", "--locale", "C", "--data-checksums")
	conf := settings
	if throwaway {
		initdb.Args = append(initdb.Args, "--no-sync")
		conf += throwawaySettings
	}
	if err := run(ctx, initdb); err != nil {
		return err
	}
	if err := appendTo(draft.Name(), "data/postgresql.conf", conf); err != nil {
		return err
	}
	createdb := t.command(draft, "postgres", "--single", "-D", data, "-c", "exit_on_error=on", "postgres")
	createdb.Stdin = strings.NewReader("CREATE DATABASE " + name + "\n")
	if err := run(ctx, createdb); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(draft.Name(), "data"), f.cluster()); err != nil {
		return err
	}
	parent, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(parent.Sync(), parent.Close())
}

// newDraft opens an empty folder, in place of any that a killed run left.
func (f folder) newDraft() (*os.File, error) {
	const prefix = "postgres.draft-"
	entries, err := os.ReadDir(string(f))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.RemoveAll(filepath.Join(string(f), entry.Name())) // Its initdb may still be clearing up.
		}
	}
	path, err := os.MkdirTemp(string(f), prefix)
	if err != nil {
		return nil, err
	}
	return os.Open(path)
}

// appendTo follows no link out of dir, which another account may own.
func appendTo(dir, path, text string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	file, err := root.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}
