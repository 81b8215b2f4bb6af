// Simdesk is the console, the workers and the tools of SimDesk, in one program.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"

	"simdesk/app/platform/fault"
	"simdesk/views/i18n"
)

// version is set by the Makefile.
var version = "unknown"

type commandLine struct {
	logFlags
	Version kong.VersionFlag `env:"-" help:"Print the version."`

	Serve     serveCommand     `cmd:"" help:"Run the console and the workers in one process."`
	Web       webCommand       `cmd:"" help:"Run the console and the API."`
	Worker    workerCommand    `cmd:"" help:"Run the background work."`
	Migrate   migrateCommand   `cmd:"" help:"Bring the database's schema up to date."`
	Verify    verifyCommand    `cmd:"" help:"Check that the database agrees with itself. It may be in use."`
	Backup    backupCommand    `cmd:"" help:"Copy the database to a file. It may be in use."`
	Restore   restoreCommand   `cmd:"" help:"Fill a new data folder, or an empty database, from a backup."`
	Key       keyCommand       `cmd:"" help:"Change the key that encrypts credentials."`
	Demo      demoCommand      `cmd:"" help:"Run a sandbox, with simulated carriers and a clock that can be moved."`
	Import    importCommand    `cmd:"" help:"Import cards, or packages already sold, from a spreadsheet."`
	Carrier   carrierCommand   `cmd:"" help:"Prove a carrier account on one card."`
	Simulator simulatorCommand `cmd:"" help:"Run the carrier simulator alone."`
	Bench     benchCommand     `cmd:"" help:"Measure the product on a generated fleet, in a scratch database."`
	User      userCommand      `cmd:"" help:"Manage the console's users."`
	Token     tokenCommand     `cmd:"" help:"Manage API tokens."`
}

// headroom is allocated but never touched, so it takes no memory itself. The collector counts it, and runs a third
// as often: without it, every batch outgrows the small heap of a process at rest, and pays for a collection.
const headroom = 24 << 20

func main() {
	ballast := make([]byte, headroom)
	status := run()
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func run() (status int) {
	var cli commandLine
	parser := kong.Must(&cli, kong.Name("simdesk"), kong.DefaultEnvars("SIMDESK"),
		kong.Description("SimDesk manages IoT SIM cards. To try it, run: simdesk demo"),
		kong.ConfigureHelp(kong.HelpOptions{NoExpandSubcommands: true}), kong.Vars{"version": "simdesk " + version})
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	parser.FatalIfErrorf(err)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command.BindTo(ctx, (*context.Context)(nil))
	err = command.Run(cli.logger(command.Command()))
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "simdesk:", describe(err))
	return 1
}

func describe(err error) string {
	if refusal := fault.As(err); refusal != nil {
		return i18n.English.FaultWithField(refusal)
	}
	if errors.Is(err, context.Canceled) {
		return "interrupted"
	}
	return err.Error()
}
