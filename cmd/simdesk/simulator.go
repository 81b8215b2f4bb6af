package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"simdesk/app/dev/sandbox"
	"simdesk/app/dev/sandbox/simulator"
	"simdesk/app/platform/clock"
)

type simulatorCommand struct {
	Listen string `default:"127.0.0.1:8090" placeholder:"ADDR" help:"The address to listen on (127.0.0.1:8090). Its controls ask for no credentials."`
}

func (c *simulatorCommand) Run(ctx context.Context, log *slog.Logger) error {
	site, err := listen(c.Listen, log)
	if err != nil {
		return err
	}
	carriers := simulator.New(simulator.Config{Clock: clock.Wall{Zone: time.UTC}, Credentials: sandbox.Credentials, Cards: simulator.NewMemory()})
	mux := http.NewServeMux()
	mux.Handle("/", carriers)
	mux.Handle("/control/", carriers.Controls())
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })

	fmt.Printf(`The carrier simulator is at %[1]s

  Base URL  %[1]s/ADAPTER, for %s
  App id    %s
  Secret    %s
  Tenant    %s
  Controls  %[1]s/control/cards/ICCID, /control/faults/ADAPTER and /control/peaks
`, site.url(), strings.Join(simulator.Protocols(), ", "), sandbox.Credentials.AppID, sandbox.Credentials.Secret, sandbox.Credentials.Tenant)
	return site.serve(mux)(ctx)
}
