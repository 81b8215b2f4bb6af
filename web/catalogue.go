package web

import (
	"simdesk/app/domain/catalog"
	"simdesk/app/domain/staff"
	"simdesk/views/packages"
	"simdesk/views/ui"
)

func (s *server) catalogueRoutes() {
	s.get("/packages", staff.Reviewer, s.listPackages)
	s.get("/packages/new", staff.Admin, s.newPackage)
	s.post("/packages", staff.Admin, s.addPackage)
	s.get("/packages/:code/edit", staff.Admin, s.editPackage)
	s.post("/packages/:code/edit", staff.Admin, s.savePackage)
	s.post("/packages/:code/withdraw", staff.Admin, s.setOnSale(false, "catalogue.was_withdrawn"))
	s.post("/packages/:code/restore", staff.Admin, s.setOnSale(true, "catalogue.was_restored"))
}

func (s *server) listPackages(c *request) error {
	catalogue, err := catalog.All(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(packages.List(catalogue))
}

func (s *server) newPackage(c *request) error {
	return c.render(packages.New(ui.NewForm().Set("package_type", string(catalog.Main)).
		Set("calendar_type", string(catalog.NaturalMonth)).Set("duration_months", "1").Set("unlimited", "false").
		Set("ends_with", string(catalog.WithPackage))))
}

func (s *server) addPackage(c *request) error {
	f := c.form()
	draft := packageDraft(f, f.Get("code"))
	return c.submit(f, packages.New(f), func() error {
		added, err := catalog.Add(c.ctx, s.DB, c.actor(), draft)
		if err != nil {
			return err
		}
		return c.redirect("/packages", c.t("catalogue.was_added", added.Terms.Name))
	})
}

func (s *server) editPackage(c *request) error {
	p, err := catalog.Find(c.ctx, s.DB, c.Param("code"))
	if err != nil {
		return err
	}
	return c.render(packages.Edit(ui.EditForm(p.Terms.Shown()), p))
}

func (s *server) savePackage(c *request) error {
	p, err := catalog.Find(c.ctx, s.DB, c.Param("code"))
	if err != nil {
		return err
	}
	f := c.form()
	draft := packageDraft(f, p.Code)
	return c.submit(f, packages.Edit(f, p), func() error {
		if err := catalog.Edit(c.ctx, s.DB, c.actor(), draft); err != nil {
			return err
		}
		return c.redirect("/packages", c.t("catalogue.was_saved", draft.Name))
	})
}

func (s *server) setOnSale(onSale bool, doneKey string) handler {
	return func(c *request) error {
		if err := catalog.SetOnSale(c.ctx, s.DB, c.actor(), c.Param("code"), onSale); err != nil {
			return err
		}
		return c.redirect("/packages", c.t(doneKey, c.Param("code")))
	}
}

// packageDraft reads only the fields that the form shows for the choices that were made.
func packageDraft(f *ui.Form, code string) catalog.Draft {
	d := catalog.Draft{Code: code, Name: f.Get("name"), Type: catalog.Type(f.Get("package_type")), Unlimited: f.Bool("unlimited")}
	if d.Type == catalog.Main {
		d.Calendar = catalog.Calendar(f.Get("calendar_type"))
		d.Reset = catalog.Reset(f.Get("data_reset_cycle"))
		d.RequiresRealName = f.Bool("requires_real_name")
		if d.Calendar == catalog.ByDay {
			d.Days = f.OptionalInt("duration_days")
		} else {
			d.Months = f.OptionalInt("duration_months")
		}
		d.StartOnFirstUse = f.Bool("start_on_first_use")
	} else {
		d.EndsWith = catalog.Ending(f.Get("ends_with"))
	}
	if d.StartOnFirstUse {
		d.TestDataMB = f.OptionalFloat("test_data_mb")
		d.StartWithinDays = f.OptionalInt("start_within_days")
	}
	if !d.Unlimited {
		d.AllowanceMB = f.OptionalFloat("real_data_mb")
		d.LimitMB = f.OptionalFloat("virtual_data_mb")
	}
	d.PerCard = f.Bool("per_card")
	d.PriceFen = f.Fen("price_fen")
	return d
}
