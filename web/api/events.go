package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/feed"
	"simdesk/app/domain/oplog"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
	"simdesk/views/i18n"
)

// latestCursor stands for the end of the feed, for a reader that wants only what is to come.
const latestCursor = "latest"

func (s *server) ListEvents(c echo.Context, _ ListEventsParams) error {
	if c.QueryParams().Has("cursor") {
		return fault.Invalid("cursor", "error.json_unknown")
	}
	return withPage(c, only("after", "type"), func(query url.Values, size store.PageRequest) error {
		types, err := eventTypes(query.Get("type"))
		if err != nil {
			return err
		}
		// A database that takes no writes still gives the events that have their positions.
		if err := feed.Number(ctxOf(c), s.DB); err != nil && !store.Unavailable(err) {
			return err
		}
		after, err := s.feedPosition(ctxOf(c), query.Get("after"))
		if err != nil {
			return err
		}
		page, err := find.Events(ctxOf(c), s.DB, scopeOf(c), find.EventRequest{After: after, Types: types, Limit: cmp.Or(size.Size, store.DefaultPageSize)})
		if err != nil {
			return err
		}
		events := each(page.Events, func(event *find.Event) Event { return eventOf(i18n.From(ctxOf(c)), &event.Operation) })
		return c.JSON(http.StatusOK, EventFeed{Items: events, Next: page.Next.Cursor(), More: page.More})
	})
}

func (s *server) feedPosition(ctx context.Context, cursor string) (feed.Position, error) {
	if cursor == latestCursor {
		return feed.Head(ctx, s.DB)
	}
	return feed.ParseCursor("after", cursor)
}

func eventTypes(list string) (types []oplog.Type, err error) {
	if list == "" {
		return nil, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(oplog.Types, oplog.Type(name)) {
			return nil, fault.Invalid("type", "error.event_type_unknown", name)
		}
		types = append(types, oplog.Type(name))
	}
	return types, nil
}

// EncodeEvent returns an event as the API answers with it, for a webhook's message.
func EncodeEvent(language string, entry *find.Operation) ([]byte, error) {
	encoded, err := json.Marshal(eventOf(i18n.Choose(language), entry))
	if err != nil {
		return nil, fmt.Errorf("encode event %d: %w", entry.ID, err)
	}
	return encoded, nil
}
