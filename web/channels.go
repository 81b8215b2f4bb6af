package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"simdesk/app/domain/alert"
	"simdesk/app/domain/alertchannel"
	"simdesk/app/domain/staff"
	"simdesk/app/platform/store"
	"simdesk/app/work/notify"
	"simdesk/views/alerting"
	"simdesk/views/i18n"
	"simdesk/views/ui"
)

func (s *server) channelRoutes() {
	s.get("/channels", staff.Admin, s.listChannels)
	s.get("/channels/new", staff.Admin, s.newChannel)
	s.get("/channels/deliveries", staff.Admin, s.listDeliveries)
	s.post("/channels", staff.Admin, s.addChannel)
	s.get("/channels/:id", staff.Admin, s.onChannel(s.showChannel))
	s.post("/channels/:id", staff.Admin, s.onChannel(s.editChannel))
	s.post("/channels/:id/test", staff.Admin, s.onChannel(s.testChannel))
	s.post("/channels/:id/resend", staff.Admin, s.onChannel(s.resendMissed))
	s.post("/channels/:id/deliveries/:delivery/resend", staff.Admin, s.onChannel(s.resendDelivery))
	s.post("/channels/:id/delete", staff.Admin, s.onChannel(s.deleteChannel))
}

func (s *server) onChannel(h func(*request, *alertchannel.Channel) error) handler {
	return func(c *request) error {
		id, err := c.id()
		if err != nil {
			return err
		}
		channel, err := alertchannel.Find(c.ctx, s.DB, id)
		if err != nil {
			return err
		}
		return h(c, channel)
	}
}

func (s *server) listChannels(c *request) error {
	statuses, err := alertchannel.Statuses(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(alerting.Channels(statuses))
}

func (s *server) listDeliveries(c *request) error {
	channels, err := alertchannel.Statuses(c.ctx, s.DB)
	if err != nil {
		return err
	}
	f := c.form()
	page := new(store.Page[*alertchannel.Delivery])
	channelID := cmp.Or(f.OptionalInt("channel"), new(int64))
	view := alerting.Deliveries(page, channels, f)
	return c.submit(f, view, func() (err error) {
		if *page, err = alertchannel.Deliveries(c.ctx, s.DB, *channelID, c.page()); err != nil {
			return err
		}
		return c.render(view)
	})
}

func (s *server) newChannel(c *request) error {
	service := cmp.Or(alertchannel.Service(c.QueryParam("service")), alertchannel.Services[0])
	if !slices.Contains(alertchannel.Services, service) {
		return echo.ErrNotFound
	}
	blank := &alertchannel.Channel{
		Language: string(i18n.From(c.ctx)), Enabled: true,
		Mail: &alertchannel.Mail{Server: alertchannel.Server{Port: 465, Security: alertchannel.TLS}},
	}
	f := ui.NewForm().Fill(notify.Shown(blank, alert.Kinds)).Set("service", string(service))
	return c.render(alerting.NewChannel(service, f))
}

func (s *server) addChannel(c *request) error {
	f := c.form()
	service := alertchannel.Service(f.Get("service"))
	if !slices.Contains(alertchannel.Services, service) {
		return echo.ErrBadRequest
	}
	draft := c.readChannel(f, "/channels", service)
	return c.submit(f, alerting.NewChannel(service, f), func() error {
		channel, err := s.Notifier.Add(c.ctx, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.redirect("/channels", c.t("channels.added", channel.Name))
	})
}

func (s *server) channelPage(c *request, channel *alertchannel.Channel) (*alerting.ChannelPage, error) {
	kinds, err := alert.RoutedTo(c.ctx, s.DB, channel.ID)
	if err != nil {
		return nil, err
	}
	page := &alerting.ChannelPage{Shown: notify.Shown(channel, kinds)}
	page.Status, err = alertchannel.StatusOf(c.ctx, s.DB, channel.ID)
	return page, err
}

func (s *server) showChannel(c *request, channel *alertchannel.Channel) error {
	page, err := s.channelPage(c, channel)
	if err != nil {
		return err
	}
	return c.render(alerting.Channel(page, ui.EditForm(page.Shown)))
}

// editChannel saves the form, or sends a test message by it and keeps the typing.
func (s *server) editChannel(c *request, channel *alertchannel.Channel) error {
	page, err := s.channelPage(c, channel)
	if err != nil {
		return err
	}
	f := c.form()
	draft := c.readChannel(f, alerting.ChannelURL(channel.ID), channel.Service)
	view := alerting.Channel(page, f)
	return c.submit(f, view, func() (err error) {
		if f.Bool("test") {
			if page.Tested, err = s.Notifier.TestDraft(c.ctx, c.actor(), channel.ID, draft); err != nil {
				return err
			}
			return c.render(view)
		}
		if err := s.Notifier.Edit(c.ctx, c.actor(), channel.ID, draft); err != nil {
			return err
		}
		return c.redirect("/channels", c.t("channels.saved", draft.Name))
	})
}

func (s *server) testChannel(c *request, channel *alertchannel.Channel) error {
	delivery, err := s.Notifier.Test(c.ctx, c.actor(), channel.ID)
	if err != nil {
		return err
	}
	if delivery.Failure != nil {
		return c.redirect(alerting.ChannelURL(channel.ID), "") // The page says why.
	}
	return c.redirect("/channels", c.t("channels.tested", channel.Name))
}

func (s *server) resendMissed(c *request, channel *alertchannel.Channel) error {
	queued, err := s.Notifier.ResendMissed(c.ctx, c.actor(), channel.ID)
	if err != nil {
		return err
	}
	return c.redirect(alerting.DeliveriesURL(channel.ID), c.t("deliveries.resent", queued, channel.Name))
}

func (s *server) resendDelivery(c *request, channel *alertchannel.Channel) error {
	id, err := strconv.ParseInt(c.Param("delivery"), 10, 64)
	if err != nil {
		return echo.ErrNotFound
	}
	if err := s.Notifier.Resend(c.ctx, c.actor(), channel.ID, id); err != nil {
		return err
	}
	return c.redirect(alerting.DeliveriesURL(channel.ID), c.t("deliveries.resent", 1, channel.Name))
}

func (s *server) deleteChannel(c *request, channel *alertchannel.Channel) error {
	if err := s.Notifier.Remove(c.ctx, c.actor(), channel.ID); err != nil {
		return err
	}
	return c.redirect("/channels", c.t("channels.deleted", channel.Name))
}

func (c *request) readChannel(f *ui.Form, path string, service alertchannel.Service) notify.Draft {
	d := notify.Draft{
		Service: service, Name: f.Get("name"), Language: f.Get("language"), Enabled: f.Bool("enabled"),
		URL: c.takeSecret(f, path, "url"), Secret: c.takeSecret(f, path, "secret"),
	}
	for _, kind := range f.Values["kinds"] {
		d.Kinds = append(d.Kinds, alert.Kind(kind))
	}
	if service == alertchannel.Email {
		d.Mail = alertchannel.Mail{
			Server: alertchannel.Server{Host: f.Get("host"), Port: f.Int("port"), Security: alertchannel.Security(f.Get("security")), User: f.Get("user")},
			From:   f.Get("from"),
			To:     strings.FieldsFunc(f.Get("to"), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\uff0c\uff1b", r) }),
		}
	}
	return d
}
