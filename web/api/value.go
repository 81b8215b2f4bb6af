package api

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/platform/volume"
)

// given is an optional input's value, or zero.
func given[T any](optional *T) (value T) {
	if optional != nil {
		return *optional
	}
	return value
}

// orNull is null for a zero value.
func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func timeOrNull(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

// mb is null for nil. It is orNull that makes a zero so.
func mb(bytes *int64) *float64 {
	if bytes == nil {
		return nil
	}
	return new(volume.ToMB(*bytes))
}

// each converts a list. The result is never null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// withID hands a path's number to a handler. There is nothing at any other text.
func withID(text ID, handle func(int64) error) error {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return echo.ErrNotFound
	}
	return handle(id)
}

// withPage hands a list's handler the page that the query asks for, and the filter that parse makes of the rest.
func withPage[F any](c echo.Context, parse func(url.Values) (F, error), handle func(F, store.PageRequest) error) error {
	query := maps.Clone(c.QueryParams())
	page := store.PageRequest{Cursor: query.Get("cursor")}
	if limit := query.Get("limit"); limit != "" {
		page.Size, _ = strconv.Atoi(limit) // What is no number comes out of range too.
		if err := fault.Between("limit", int64(page.Size), 1, store.MaxPageSize); err != nil {
			return err
		}
	}
	query.Del("cursor")
	query.Del("limit")
	filter, err := parse(query)
	if err != nil {
		return err
	}
	return handle(filter, page)
}

// only is the parser of a list that takes no parameters but the named ones.
func only(names ...string) func(url.Values) (url.Values, error) {
	return func(query url.Values) (url.Values, error) {
		for name := range query {
			if !slices.Contains(names, name) {
				return nil, fault.Invalid(name, "error.json_unknown")
			}
		}
		return query, nil
	}
}

// answerPage answers in the shape that every list of the contract has.
func answerPage[From, To any](c echo.Context, page store.Page[From], err error, convert func(From) To) error {
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		Items []To    `json:"items"`
		Next  *string `json:"next"`
	}{each(page.Items, convert), orNull(page.Next)})
}
