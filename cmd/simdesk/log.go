package main

import (
	"log/slog"
	"os"
	"strings"
)

type logFlags struct {
	LogLevel  *slog.Level `placeholder:"LEVEL" help:"debug, info, warn or error. The default is info, and warn for a carrier check, an import, or a demo in a terminal."`
	LogFormat string      `enum:"auto,text,json" default:"auto" help:"text or json. The default is text in a terminal, and json elsewhere."`
}

// logger writes to standard error, which leaves standard output to what a person asked for.
func (f logFlags) logger(command string) *slog.Logger {
	info, err := os.Stderr.Stat()
	terminal := err == nil && info.Mode()&os.ModeCharDevice != 0

	options := &slog.HandlerOptions{}
	if f.LogLevel != nil {
		options.Level = *f.LogLevel
	} else if printsReport(command) || terminal && command == "demo" {
		options.Level = slog.LevelWarn // Routine lines would break up the report, or scroll the demo's password away.
	}
	if f.LogFormat == "text" || f.LogFormat == "auto" && terminal {
		return slog.New(slog.NewTextHandler(os.Stderr, options))
	}
	return slog.New(slog.NewJSONHandler(os.Stderr, options))
}

// printsReport reports whether a command changes cards and says so itself.
func printsReport(command string) bool {
	name, _, _ := strings.Cut(command, " ")
	return name == "carrier" || name == "import"
}
