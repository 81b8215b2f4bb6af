package web

import (
	"encoding/base64"
	"fmt"
	"strings"

	"simdesk/views/ui"
)

// takeSecret reads a password field, and takes its text out of the form so that no view can draw it.
// A blank field means "unchanged", so a form that comes back must not forget what was typed:
// it carries that encrypted, and only this user can send it again, for the same field of the same thing.
func (c *request) takeSecret(f *ui.Form, thing, name string) string {
	box := c.server.Accounts.Box
	owner := fmt.Sprintf("kept %d %q %q ", c.user.ID, thing, name)
	typed := f.Get(name)
	kept := f.Get(ui.KeptField(name))
	f.Values.Del(name)
	if typed != "" {
		f.Set(ui.KeptField(name), base64.RawURLEncoding.EncodeToString(box.Seal([]byte(owner+typed))))
	}
	if typed != "" || kept == "" {
		return typed
	}

	sealed, _ := base64.RawURLEncoding.DecodeString(kept) // What is malformed does not open.
	plain, _ := box.Open(sealed)                          // What does not open has no owner.
	secret, owned := strings.CutPrefix(string(plain), owner)
	if !owned {
		f.Values.Del(ui.KeptField(name))
		f.Refuse(name, "error.type_again")
		return ""
	}
	return secret
}
