package main

import (
	"context"
	"log/slog"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
)

type resetSecondFactor struct{ named }

func (c *resetSecondFactor) Run(ctx context.Context, log *slog.Logger) error {
	return c.withDatabase(ctx, log, func(db *store.DB) error { return staff.ResetSecondFactor(ctx, db, commandLineActor, c.Name) })
}
