package storetest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"

	"simdesk/app/platform/postgres"
)

// ServerVariable holds the URL of the server for tests, whose user may create
// databases. Without it, each test binary starts a server of its own.
const ServerVariable = "SIMDESK_TEST_DATABASE_URL"

type server struct {
	url   url.URL
	admin *pgxpool.Pool
}

var testServer = sync.OnceValues(func() (*server, error) {
	address := os.Getenv(ServerVariable)
	if address == "" {
		throwaway, err := StartThrowaway()
		if err != nil {
			return nil, err
		}
		address = throwaway.URL()
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme == "" {
		return nil, errors.New(ServerVariable + " must be a postgres:// URL")
	}
	admin, err := pgxpool.New(context.Background(), address)
	return &server{url: *parsed, admin: admin}, err
})

func (s *server) urlOf(database string) string {
	address := s.url
	address.Path = "/" + database
	return address.String()
}

func (s *server) exec(format string, names ...any) error {
	_, err := s.admin.Exec(context.Background(), fmt.Sprintf(format, names...))
	return err
}

// lifelines stay open until the process ends.
var lifelines []io.Closer

// StartThrowaway starts a server that ends with this process. A test binary
// has no hook for its exit, so a shell waits for that and removes the files.
func StartThrowaway() (*postgres.Server, error) {
	dir, err := os.MkdirTemp("", "simdesk-test-")
	if err != nil {
		return nil, err
	}
	sweeper := exec.Command("sh", "-c", `cat; sleep 2; rm -rf "$0"`, dir)
	sweeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := sweeper.StdinPipe()
	if err != nil {
		return nil, err
	}
	lifelines = append(lifelines, lifeline)
	if err := sweeper.Start(); err != nil {
		return nil, err
	}
	return postgres.Start(context.Background(), postgres.Options{Dir: dir, Throwaway: true})
}
