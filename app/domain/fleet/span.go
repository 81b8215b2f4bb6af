package fleet

import (
	"context"

	"github.com/uptrace/bun"
)

// Span is the holders whose ids lie above After, up to and including Last.
type Span struct {
	After, Last int64
	Holders     int
}

// NextSpan returns up to size holders that follow an id, for a pass over the whole fleet.
func NextSpan(ctx context.Context, db bun.IDB, after int64, size int) (Span, error) {
	span := Span{After: after}
	err := db.NewRaw("select coalesce(max(id), ?0), count(*) from (select id from holders where id > ?0 order by id limit ?1) batch",
		after, size).Scan(ctx, &span.Last, &span.Holders)
	return span, err
}
