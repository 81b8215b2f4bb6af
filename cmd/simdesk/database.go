package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"simdesk/app/platform/postgres"
)

// The names of the default data folders.
const (
	serveFolder = "simdesk"
	demoFolder  = "simdesk-demo"
)

// urlFile is where a demo on DATABASE_URL leaves it, for processes that join by --data alone.
const urlFile = "database-url"

// databaseFlags say where an installation is.
type databaseFlags struct {
	Data        string `type:"path" placeholder:"DIR" help:"The data folder, for the keys and, without DATABASE_URL, the database."`
	DatabaseURL string `env:"SIMDESK_DATABASE_URL,DATABASE_URL" placeholder:"URL" help:"A PostgreSQL database."`
	Zone        string `placeholder:"NAME" help:"The business time zone, fixed at the first start. The default is Asia/Shanghai."`

	InternalChannels bool `help:"Let alert channels send to loopback and private networks."`
}

// useDefaultFolder applies when no data folder is given.
func (f *databaseFlags) useDefaultFolder(name string) error {
	if f.Data != "" {
		return nil
	}
	parent := "/var/lib"
	if os.Geteuid() != 0 {
		home, err := os.UserHomeDir()
		if err != nil {
			return fmt.Errorf("give a data folder with --data: %w", err)
		}
		parent = cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	}
	f.Data = filepath.Join(parent, name)
	return nil
}

// databaseAccess is how a command comes by the database of a data folder.
type databaseAccess int

const (
	// own runs it, and creates it first if need be.
	own databaseAccess = iota
	// join uses the one that another process runs.
	join
	// visit joins it, or else runs it for as long as the command lasts.
	visit
)

// connect returns the database's URL, and a function that stops what was started for it.
func (f *databaseFlags) connect(ctx context.Context, log *slog.Logger, how databaseAccess) (url string, stop func(), err error) {
	if _, err := time.LoadLocation(f.Zone); err != nil || f.Zone == "Local" {
		return "", nil, fmt.Errorf("--zone (SIMDESK_ZONE) is %q, and must be a time zone such as Asia/Shanghai", f.Zone)
	}
	if f.DatabaseURL != "" {
		return f.DatabaseURL, func() {}, nil
	}
	if err := f.useDefaultFolder(serveFolder); err != nil {
		return "", nil, err
	}
	if how != own {
		url, err := f.running()
		if !errors.Is(err, postgres.ErrNotRunning) {
			return url, func() {}, err
		}
		if how == join || !postgres.Exists(f.Data) {
			return "", nil, fmt.Errorf("DATABASE_URL is not set, and no database is running in %s: "+
				"set it, or give --data the folder of a running `simdesk serve` or `simdesk demo`", f.Data)
		}
	}
	server, err := postgres.Start(ctx, postgres.Options{Dir: f.Data, Log: log})
	if err != nil {
		return "", nil, err
	}
	return server.URL(), server.Stop, nil
}

// withURL runs work on the database's URL, and then stops whatever was started for it.
func (f *databaseFlags) withURL(ctx context.Context, log *slog.Logger, how databaseAccess, work func(url string) error) error {
	url, stop, err := f.connect(ctx, log, how)
	if err != nil {
		return err
	}
	defer stop()
	return work(url)
}

func (f *databaseFlags) running() (url string, err error) {
	left, err := os.ReadFile(filepath.Join(f.Data, urlFile))
	if errors.Is(err, fs.ErrNotExist) {
		return postgres.Join(f.Data)
	}
	return string(left), err
}
