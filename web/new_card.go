package web

import (
	"simdesk/app/domain/carrieraccount"
	"simdesk/app/domain/fleet"
	"simdesk/views/lists"
)

func (s *server) newCard(c *request) error {
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(lists.NewCard(c.form(), accounts))
}

func (s *server) addCard(c *request) error {
	accounts, err := carrieraccount.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	f := c.form()
	return c.submit(f, lists.NewCard(f, accounts), func() error {
		card, err := fleet.AddCard(c.ctx, s.DB, c.actor(), fleet.Draft{
			ICCID: f.Get("iccid"), Account: f.Get("carrier_account"), MSISDN: f.Get("msisdn"), IMEI: f.Get("imei"), Customer: f.Get("customer"),
		})
		if err != nil {
			return err
		}
		return c.redirect("/cards/"+card.ICCID, c.t("lists.card_added", card.ICCID))
	})
}
