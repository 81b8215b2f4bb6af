package webtest

import (
	"golang.org/x/crypto/bcrypt"

	"simdesk/app/domain/staff"
)

// At full cost, signing in would take longer than most of the tests that do it.
func init() { staff.HashCost = bcrypt.MinCost }
