package web

import (
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/query/find"
	"simdesk/views/polling"
)

func (s *server) listCalls(c *request) error {
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	list := &polling.CallList{Form: c.form(), Accounts: accounts}
	return c.submit(list.Form, polling.Calls(list), func() error {
		filter, err := find.ParseCallFilter(list.Form.Values)
		if err != nil {
			return err
		}
		if list.Calls, err = find.Calls(c.ctx, s.DB, c.scope, filter); err != nil {
			return err
		}
		if list.Count, err = find.CountCalls(c.ctx, s.DB, c.scope, filter); err != nil {
			return err
		}
		return c.render(polling.Calls(list))
	})
}
