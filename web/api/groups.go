package api

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/platform/store"
	"simdesk/app/query/find"
)

func (s *server) ListGroups(c echo.Context, _ ListGroupsParams) error {
	return withPage(c, find.ParseGroupFilter, func(filter find.GroupFilter, request store.PageRequest) error {
		page, err := find.Groups(ctxOf(c), s.DB, scopeOf(c), filter, request)
		return answerPage(c, page, err, groupOf)
	})
}

func groupOf(g *find.Group) Group {
	group := Group{
		ID:             g.ID,
		Code:           g.Code,
		Name:           g.Name,
		CarrierAccount: g.Account.Code,
		UnknownCards:   g.UnknownCards,
		Level:          GroupLevel(g.Level()),
		AllowanceMB:    mb(orNull(g.AllowanceBytes)),
		RunsOutAt:      timeOrNull(g.RunsOutAt),
		ReadAt:         timeOrNull(g.ReadAt),
		Watched:        g.Watched,
		Searching:      g.Search == cardgroup.Reading,
		Error:          orNull(cmp.Or(g.TotalError, g.MembersError)),
	}
	if !g.MembersAt.IsZero() {
		group.Cards = &g.Cards
	}
	if !g.ReadAt.IsZero() {
		group.UsedMB = mb(&g.UsedBytes)
	}
	if g.Level() != cardgroup.Unknown {
		group.LeftMB = mb(new(g.LeftBytes()))
	}
	return group
}

func (s *server) RefreshGroups(c echo.Context, code Code) error {
	account, err := carrieraccount.Get(ctxOf(c), s.DB, code)
	if err != nil {
		return err
	}
	if err := cardgroup.Refresh(ctxOf(c), s.DB, actorOf(c), account); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *server) ListUnknownCards(c echo.Context, _ ListUnknownCardsParams) error {
	return withPage(c, find.ParseUnknownCardFilter, func(groupID int64, request store.PageRequest) error {
		page, err := find.UnknownCards(ctxOf(c), s.DB, scopeOf(c), groupID, request)
		return answerPage(c, page, err, func(card find.UnknownCard) UnknownCard {
			return UnknownCard{ICCID: orNull(card.ICCID), MSISDN: card.MSISDN, CarrierAccount: card.AccountCode, Group: card.GroupID}
		})
	})
}

func (s *server) AddUnknownCards(c echo.Context) error {
	return withBody(c, func(body UnknownCardChoice) error {
		added, err := cardgroup.AddUnknown(ctxOf(c), s.DB, actorOf(c), cardgroup.Choice{ICCIDs: body.ICCIDs})
		if err != nil {
			return err
		}
		return c.JSON(http.StatusOK, AddedCards{Added: added})
	})
}
