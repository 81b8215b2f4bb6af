package web

import (
	"maps"
	"net/url"

	"simdesk/app/domain/cardgroup"
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/staff"
	"simdesk/app/query/find"
	"simdesk/views/groups"
)

func (s *server) groupRoutes() {
	s.get(groups.AllPath, staff.Reviewer, s.listGroups)
	s.get(groups.UnknownPath, staff.Reviewer, s.listUnknownCards)
	s.post(groups.UnknownPath+"/add", staff.Support, s.addTickedUnknownCards)
	s.post(groups.UnknownPath+"/add-all", staff.Support, s.addAllUnknownCards)
	s.post("/accounts/:code/refresh-groups", staff.Operator, s.refreshGroups)
}

func withoutCursor(query url.Values) url.Values {
	query = maps.Clone(query)
	query.Del("cursor")
	return query
}

func (s *server) listGroups(c *request) (err error) {
	var l groups.List
	if l.Filter, err = find.ParseGroupFilter(withoutCursor(c.QueryParams())); err != nil {
		return err
	}
	if l.Page, err = find.Groups(c.ctx, s.DB, c.scope, l.Filter, c.page()); err != nil {
		return err
	}
	if l.Counts, err = find.CountGroups(c.ctx, s.DB, c.scope); err != nil {
		return err
	}
	if l.Accounts, err = find.GroupAccounts(c.ctx, s.DB, c.scope); err != nil {
		return err
	}
	return c.render(groups.Groups(l))
}

func (s *server) listUnknownCards(c *request) (err error) {
	var l groups.UnknownList
	if l.GroupID, err = find.ParseUnknownCardFilter(withoutCursor(c.QueryParams())); err != nil {
		return err
	}
	if l.Page, err = find.UnknownCards(c.ctx, s.DB, c.scope, l.GroupID, c.page()); err != nil {
		return err
	}
	if l.Counts, err = find.CountGroups(c.ctx, s.DB, c.scope); err != nil {
		return err
	}
	return c.render(groups.Unknown(l))
}

func (s *server) addTickedUnknownCards(c *request) error {
	return s.addUnknownCards(c, cardgroup.Choice{ICCIDs: c.form().Values["iccid"]})
}

func (s *server) addAllUnknownCards(c *request) error {
	groupID, err := find.ParseUnknownCardFilter(url.Values{"group": {c.form().Get("group")}})
	if err != nil {
		return err
	}
	return s.addUnknownCards(c, cardgroup.Choice{All: true, GroupID: groupID})
}

func (s *server) addUnknownCards(c *request, choice cardgroup.Choice) error {
	added, err := cardgroup.AddUnknown(c.ctx, s.DB, c.actor(), choice)
	if err != nil {
		return err
	}
	if added == 0 {
		return c.redirect(groups.UnknownPath, c.t("groups.none_added"))
	}
	return c.redirect(groups.UnknownPath, c.t("groups.added", added))
}

func (s *server) refreshGroups(c *request) error {
	account, err := carrieraccount.Get(c.ctx, s.DB, c.Param("code"))
	if err != nil {
		return err
	}
	if err := cardgroup.Refresh(c.ctx, s.DB, c.actor(), account); err != nil {
		return err
	}
	return c.redirect(groups.AllPath, c.t("groups.refreshing"))
}
