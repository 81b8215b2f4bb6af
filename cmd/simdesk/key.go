package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"

	"simdesk/app/admin/install"
	"simdesk/app/platform/secret"
)

// keys are no flags, since a command line is there for every user of the host to read.
func (f *databaseFlags) keys() secret.Source {
	return secret.Source{Encryption: os.Getenv("SIMDESK_ENCRYPTION_KEY"), Cookie: os.Getenv("SIMDESK_COOKIE_KEY"), Dir: f.Data}
}

type keyCommand struct {
	Rotate rotateKey `cmd:"" help:"Encrypt the stored credentials with a new key. Stop every process first."`
	Reset  resetKey  `cmd:"" help:"Carry on with the present key, after the database's own was lost. The credentials must be typed again."`
}

type rotateKey struct{ databaseFlags }

func (c *rotateKey) Run(ctx context.Context, log *slog.Logger) error {
	return c.withURL(ctx, log, visit, func(url string) error {
		keptAs, err := c.keys().Rotate(os.Getenv("SIMDESK_NEW_ENCRYPTION_KEY"), func(from, to *secret.Box) error {
			return install.ChangeKey(ctx, url, from, to)
		})
		switch {
		case err != nil:
			return err
		case keptAs == "":
			fmt.Println("The key is rotated. Set SIMDESK_ENCRYPTION_KEY to the new one, and keep the old one for older backups.")
		default:
			fmt.Printf("The key is rotated. Back the new encryption.key up. Older backups need the old one, which is now %s.\n", keptAs)
		}
		return nil
	})
}

type resetKey struct{ databaseFlags }

func (c *resetKey) Run(ctx context.Context, log *slog.Logger) error {
	return c.withURL(ctx, log, visit, func(url string) error {
		_, box, err := c.loadKeys()
		if err != nil {
			return err
		}
		if err := install.ChangeKey(ctx, url, nil, box); err != nil {
			return err
		}
		fmt.Println("The database now takes this key. Type the credentials of each carrier account and alert channel, and the URL of each webhook, again.\n" +
			"Users with a second factor need a recovery code, or `simdesk user reset-second-factor`.")
		return nil
	})
}

// checkKeyIsThere keeps a new key from being generated in the place of one that the database needs.
func (f *databaseFlags) checkKeyIsThere(ctx context.Context, url string) error {
	_, missing := f.keys().Present()
	if missing == nil {
		return nil
	}
	needed, err := install.KeyFingerprint(ctx, url)
	if err != nil || needed == "" {
		return err
	}
	return fmt.Errorf("this database needs the encryption key with the fingerprint %s: %w", needed, missing)
}

func (f *databaseFlags) loadKeys() (secret.Keys, *secret.Box, error) {
	keys, err := secret.Load(f.keys())
	if err != nil {
		return keys, nil, err
	}
	box, err := secret.NewBox(keys.Encryption)
	return keys, box, err
}
