package main

import (
	"context"
	"fmt"
	"log/slog"

	"simdesk/app/platform/store"
	"simdesk/app/work/verify"
)

type verifyCommand struct{ databaseFlags }

func (c *verifyCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error {
		wrong := 0
		holders, err := verify.Fleet(ctx, db, func(finding verify.Finding) {
			wrong++
			fmt.Println(finding)
		})
		if err != nil {
			return err
		}
		if wrong > 0 {
			return fmt.Errorf("checked %d cards and devices; problems found: %d", holders, wrong)
		}
		fmt.Printf("Checked %d cards and devices, and found nothing wrong.\n", holders)
		return nil
	})
}
