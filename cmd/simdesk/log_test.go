package main

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACommandThatPrintsAReportLogsNoRoutineLinesUnlessAsked(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]bool{"carrier check <account>": false, "import <kind> <file>": false, "worker": true} {
		assert.Equal(t, want, logFlags{}.logger(command).Enabled(t.Context(), slog.LevelInfo), command)
		assert.True(t, logFlags{LogLevel: new(slog.LevelInfo)}.logger(command).Enabled(t.Context(), slog.LevelInfo), command)
	}
}
