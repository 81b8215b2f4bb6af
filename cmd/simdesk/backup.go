package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"simdesk/app/admin/backup"
	"simdesk/app/platform/store"
)

type backupCommand struct {
	databaseFlags
	File string `arg:"" env:"-" help:"The file to create."`
}

func (c *backupCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.withURL(ctx, log, visit, func(url string) error {
		if err := backup.Write(ctx, url, c.File); err != nil {
			return err
		}
		fmt.Printf("The backup is in %s. The encryption key is not in it: keep a copy of that elsewhere.\n", c.File)
		return nil
	})
}

type restoreCommand struct {
	databaseFlags
	File string `arg:"" env:"-" help:"A file made by simdesk backup."`
}

func (c *restoreCommand) Run(ctx context.Context, log *slog.Logger) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.withURL(ctx, log, own, func(url string) error {
		restored, err := backup.Restore(ctx, url, file)
		if err != nil {
			return err
		}
		fmt.Printf("Restored %d cards. Every carrier account only observes, until an operator switches enforcement on.\n"+
			"Any webhook subscriptions are switched off, until an admin switches them on.\n", restored.Cards)
		switch box, err := c.keys().Present(); {
		case restored.KeyFingerprint == "":
		case err == nil && box.Fingerprint() == restored.KeyFingerprint:
			fmt.Printf("It needs the encryption key with the fingerprint %s, which is the one here.\n", restored.KeyFingerprint)
		default:
			fmt.Printf("It needs the encryption key with the fingerprint %s, which is not here. Before you start SimDesk,\n"+
				"set SIMDESK_ENCRYPTION_KEY to it, or copy encryption.key from the old data folder to the new one.\n", restored.KeyFingerprint)
		}
		return checkRestoredSchema(ctx, url)
	})
}

// checkRestoredSchema leaves an earlier release's schema as it is, since a restore is also the way back to that release.
func checkRestoredSchema(ctx context.Context, url string) error {
	switch err := store.CheckSchema(ctx, url); {
	case errors.Is(err, store.ErrNotMigrated):
		fmt.Println("An earlier release made this backup. Run `simdesk migrate` before you use it with this one.")
	case err != nil:
		return fmt.Errorf("the backup is restored, but this program cannot use it: %w", err)
	}
	return nil
}
