package staff_test

import (
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"simdesk/app/domain/staff"
	"simdesk/app/platform/clock"
	"simdesk/app/platform/fault"
	"simdesk/app/platform/store"
	"simdesk/app/platform/store/storetest"
)

const password = "correct horse battery"

var office = netip.MustParseAddr("192.0.2.1")

type fixture struct {
	*testing.T
	db *store.DB
}

func setUp(t *testing.T, admins ...string) fixture {
	t.Parallel()
	f := fixture{t, storetest.Open(t, clock.Wall{Zone: time.UTC})}
	for _, name := range admins {
		_, err := staff.AddUser(t.Context(), f.db, "root", name, staff.Admin, password)
		require.NoError(t, err)
	}
	return f
}

func (f fixture) signIn(name string) string {
	secret, err := staff.SignIn(f.Context(), f.db, name, password, office)
	require.NoError(f, err)
	return secret
}

func (f fixture) try(name, password, from string) string {
	_, err := staff.SignIn(f.Context(), f.db, name, password, netip.MustParseAddr(from))
	return outcome(err)
}

func (f fixture) who(secret string) *staff.User {
	user, err := staff.SignedIn(f.Context(), f.db, secret)
	require.NoError(f, err)
	return user
}

func (f fixture) exec(query string, args ...any) {
	_, err := f.db.ExecContext(f.Context(), query, args...)
	require.NoError(f, err)
}

func (f fixture) log() (lines []string) {
	require.NoError(f, f.db.NewRaw("select concat_ws(' ', actor, type, target, reason) from operations order by id").Scan(f.Context(), &lines))
	return lines
}

func outcome(err error) string {
	if problem := fault.As(err); problem != nil {
		return problem.Key
	}
	if err != nil {
		return err.Error()
	}
	return "ok"
}

// race runs n calls at once, and counts their outcomes.
func race(n int, call func(i int) string) map[string]int {
	outcomes, counts := make([]string, n), map[string]int{}
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { outcomes[i] = call(i) })
	}
	group.Wait()
	for _, o := range outcomes {
		counts[o]++
	}
	return counts
}

func TestRolesAreOrdered(t *testing.T) {
	assert.True(t, staff.Operator.AtLeast(staff.Support))
	assert.False(t, staff.Support.AtLeast(staff.Operator))
	assert.False(t, staff.Admin.AtLeast(""))
	assert.False(t, staff.Role("").AtLeast(staff.Reviewer))
}

func TestBadUsersAreRefused(t *testing.T) {
	f := setUp(t, "mei")
	for _, c := range []struct{ name, role, password, want string }{
		{" ", "admin", password, "error.required"},
		{"token:shop", "admin", password, "error.bad_staff_name"},
		{"..", "admin", password, "error.bad_staff_name"},
		{" MEI ", "admin", password, "error.user_exists"},
		{"li", "owner", password, "error.role_unknown"},
		{"li", "admin", "九个字的密码还不够", "error.password_short"},
		{"li", "admin", strings.Repeat("密", 25), "error.password_long"},
	} {
		_, err := staff.AddUser(t.Context(), f.db, "mei", c.name, staff.Role(c.role), c.password)
		assert.Equal(t, c.want, outcome(err), c)
	}
	assert.Len(t, f.log(), 1)
}

func TestChangesTakeEffectAtOnce(t *testing.T) {
	f, ctx := setUp(t, "mei", "li"), t.Context()
	secret := f.signIn("Li")
	require.NoError(t, staff.SetRole(ctx, f.db, "mei", "li", staff.Support))
	assert.Equal(t, staff.Support, f.who(secret).Role)

	require.NoError(t, staff.SetDisabled(ctx, f.db, "mei", "li", true))
	assert.Equal(t, "error.wrong_sign_in", f.try("li", password, "192.0.2.1"))
	require.NoError(t, staff.SetDisabled(ctx, f.db, "mei", "li", false))
	assert.Nil(t, f.who(secret), "enabling revives no sign-in")

	secret, other := f.signIn("li"), f.signIn("li")
	require.NoError(t, staff.SignOut(ctx, f.db, secret))
	assert.Nil(t, f.who(secret))
	assert.NotNil(t, f.who(other))

	_, err := staff.ChangePassword(ctx, f.db, "li", "a wrong guess", "another password", office)
	assert.Equal(t, "error.wrong_password", outcome(err))
	secret, err = staff.ChangePassword(ctx, f.db, "li", password, "another password", office)
	require.NoError(t, err)
	assert.Nil(t, f.who(other))
	assert.NotNil(t, f.who(secret))

	require.NoError(t, staff.ResetPassword(ctx, f.db, "mei", "li", password))
	assert.Nil(t, f.who(secret))
	assert.Equal(t, "error.wrong_sign_in", f.try("li", "another password", "192.0.2.1"))
	assert.Equal(t, []string{
		"root user_added mei admin", "root user_added li admin", "mei role_changed li support",
		"mei user_disabled li", "mei user_enabled li", "li password_changed li", "mei password_reset li",
	}, f.log())
}

func TestSignInsTimeOut(t *testing.T) {
	f := setUp(t, "mei")
	age := func(column string, by time.Duration) {
		f.exec("update sign_ins set "+column+" = "+column+" - make_interval(secs => ?)", by.Seconds())
	}
	secret := f.signIn("mei")
	for range 2 {
		age("active_at", staff.IdleTimeout*3/4)
		require.NoError(t, staff.KeepAlive(t.Context(), f.db, secret))
		assert.NotNil(t, f.who(secret))
	}
	age("active_at", staff.IdleTimeout)
	require.NoError(t, staff.KeepAlive(t.Context(), f.db, secret))
	assert.Nil(t, f.who(secret))

	secret = f.signIn("mei")
	age("started_at", staff.Lifetime)
	assert.Nil(t, f.who(secret))
}

func TestAnAdminAlwaysRemains(t *testing.T) {
	names := []string{"a", "b", "c", "d", "e", "f"}
	f := setUp(t, names...)
	assert.Equal(t, map[string]int{"ok": 5, "error.last_admin": 1}, race(len(names), func(i int) string {
		if i%2 == 0 {
			return outcome(staff.SetDisabled(t.Context(), f.db, "root", names[i], true))
		}
		return outcome(staff.SetRole(t.Context(), f.db, "root", names[i], staff.Reviewer))
	}))
	assert.Len(t, f.log(), 6+5)
}

func TestGuessingIsThrottled(t *testing.T) {
	f := setUp(t, "mei")
	assert.Equal(t, map[string]int{"error.wrong_sign_in": 5, "error.too_many_tries": 7},
		race(12, func(i int) string { return f.try("mei", "guess", fmt.Sprintf("2001:db8:0:%d::1", i)) }), "one IPv6 subscriber")
	assert.Equal(t, "error.too_many_tries", f.try("MEI", password, "2001:db8::2"))

	for i := range 15 {
		assert.Equal(t, "error.wrong_sign_in", f.try("mei", "guess", fmt.Sprint("198.51.100.", i)))
	}
	assert.Equal(t, "error.too_many_tries", f.try("mei", "guess", "198.51.100.0"), "a name under attack allows one try")
	assert.Equal(t, "ok", f.try("mei", password, "192.0.2.1"), "strangers cannot lock the owner out")

	f.exec("update password_tries set at = at - interval '15 minutes'")
	assert.Equal(t, "ok", f.try("mei", password, "2001:db8::2"))
}

func TestOneNetworkCannotTryEveryName(t *testing.T) {
	f := setUp(t)
	f.exec(`insert into password_tries select int4send(n), '192.0.2.1/32' from generate_series(1, 49) n`)
	assert.Equal(t, "error.wrong_sign_in", f.try("nobody", "guess", "192.0.2.1"))
	assert.Equal(t, "error.too_many_tries", f.try("somebody", "guess", "::ffff:192.0.2.1"))
}

func TestSetupLinkWorksOnce(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	old, err := staff.OfferSetup(ctx, f.db)
	require.NoError(t, err)
	f.exec("update setup_links set expires_at = now()")
	link, err := staff.OfferSetup(ctx, f.db)
	require.NoError(t, err)
	for _, bad := range []string{"", "guess", old} {
		assert.Equal(t, "error.setup_link", outcome(staff.CheckSetup(ctx, f.db, bad)))
	}
	assert.Equal(t, map[string]int{"ok": 1, "error.setup_link": 3}, race(4, func(i int) string {
		_, err := staff.SetUp(ctx, f.db, link, fmt.Sprint("admin", i), password)
		return outcome(err)
	}))
	link, err = staff.OfferSetup(ctx, f.db)
	require.NoError(t, err)
	assert.Empty(t, link)
}

func TestTokens(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	secret, err := staff.CreateToken(ctx, f.db, "mei", "shop", staff.Support)
	require.NoError(t, err)
	_, err = staff.CreateToken(ctx, f.db, "mei", "Shop", staff.Admin)
	assert.Equal(t, "error.token_exists", outcome(err))

	token, err := staff.Authenticate(ctx, f.db, secret)
	require.NoError(t, err)
	assert.EqualValues(t, "token:shop", token.Actor())
	assert.Equal(t, staff.Support, token.Role)
	assert.NotContains(t, string(token.SecretHash), secret)
	tokens, err := staff.Tokens(ctx, f.db)
	require.NoError(t, err)
	assert.False(t, tokens[0].UsedAt.IsZero())

	require.NoError(t, staff.RevokeToken(ctx, f.db, "mei", "shop"))
	assert.Equal(t, "error.token_unknown", outcome(staff.RevokeToken(ctx, f.db, "mei", "shop")))
	_, err = staff.CreateToken(ctx, f.db, "mei", "shop", staff.Admin)
	require.NoError(t, err)
	for _, bad := range []string{secret, "", "\x00"} {
		_, err = staff.Authenticate(ctx, f.db, bad)
		assert.Equal(t, "error.bad_token", outcome(err))
	}
	assert.Equal(t, []string{"mei token_created shop support", "mei token_revoked shop", "mei token_created shop admin"}, f.log())
}
