package web

import (
	"simdesk/app/domain/staff"
	"simdesk/views/access"
	"simdesk/views/ui"
)

func (s *server) userRoutes() {
	s.get("/users", staff.Admin, s.listUsers)
	s.get("/users/_new", staff.Admin, s.newUser) // "new" could be a user's name.
	s.post("/users", staff.Admin, s.addUser)
	s.get("/users/:name", staff.Admin, s.showUser)
	s.post("/users/:name/role", staff.Admin, s.changeRole)
	s.post("/users/:name/password", staff.Admin, s.resetPassword)
	s.post("/users/:name/disable", staff.Admin, s.setDisabled(true, "users.is_disabled"))
	s.post("/users/:name/enable", staff.Admin, s.setDisabled(false, "users.is_enabled"))
}

func (s *server) listUsers(c *request) error {
	users, err := staff.Users(c.ctx, s.DB)
	if err != nil {
		return err
	}
	return c.render(access.Users(users))
}

func (s *server) newUser(c *request) error { return c.render(access.NewUser(newAccessForm(c))) }

func (s *server) addUser(c *request) error {
	f := c.form()
	password := newPassword(f)
	return c.submit(f, access.NewUser(f), func() error {
		if customerName := f.Get("customer"); customerName != "" {
			agent, err := staff.AddAgent(c.ctx, s.DB, c.actor(), f.Get("name"), staff.Role(f.Get("role")), password, customerName)
			if err != nil {
				return err
			}
			return c.redirect("/users", c.t("agents.added", agent.Name, agent.Customer))
		}
		user, err := staff.AddUser(c.ctx, s.DB, c.actor(), f.Get("name"), staff.Role(f.Get("role")), password)
		if err != nil {
			return err
		}
		return c.redirect("/users", c.t("users.added", user.Name))
	})
}

func (s *server) showUser(c *request) error {
	user, err := staff.FindUser(c.ctx, s.DB, c.Param("name"))
	if err != nil {
		return err
	}
	return c.render(access.User(user, ui.EditForm(user.RoleShown()), ui.NewForm()))
}

func (s *server) changeRole(c *request) error {
	user, err := staff.FindUser(c.ctx, s.DB, c.Param("name"))
	if err != nil {
		return err
	}
	f := c.form()
	return c.submit(f, access.User(user, f, ui.NewForm()), func() error {
		role := staff.Role(f.Get("role"))
		next := "/users"
		if err := staff.SetRole(c.ctx, s.DB, c.actor(), user.Name, role); err != nil {
			return err
		}
		if user.ID == c.user.ID && role != staff.Admin {
			next = "/"
		}
		return c.redirect(next, c.t("users.role_changed", user.Name, c.t("role."+string(role))))
	})
}

func (s *server) resetPassword(c *request) error {
	user, err := staff.FindUser(c.ctx, s.DB, c.Param("name"))
	if err != nil {
		return err
	}
	f := c.form()
	password := newPassword(f)
	return c.submit(f, access.User(user, ui.EditForm(user.RoleShown()), f), func() error {
		if err := staff.ResetPassword(c.ctx, s.DB, c.actor(), user.Name, password); err != nil {
			return err
		}
		return c.redirect("/users", c.t("users.was_reset", user.Name))
	})
}

func (s *server) setDisabled(disabled bool, doneKey string) handler {
	return func(c *request) error {
		if err := staff.SetDisabled(c.ctx, s.DB, c.actor(), c.Param("name"), disabled); err != nil {
			return err
		}
		return c.redirect("/users", c.t(doneKey, c.Param("name")))
	}
}

// newAccessForm is what the form of a new user or token starts with. A customer's page links to it with its name.
func newAccessForm(c *request) *ui.Form {
	return ui.NewForm().Set("role", string(staff.Reviewer)).Set("customer", c.QueryParam("customer"))
}
