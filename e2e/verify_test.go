package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVerifyNamesWhatIsWrongAndFails(t *testing.T) {
	t.Parallel()
	env, url := production(t)
	env.Run(t, "migrate")
	assert.Contains(t, env.Run(t, "verify"), "found nothing wrong")

	execute(t, url, `insert into holders default values;
		insert into devices (id, device_no, created_at) values (1, 'gate', now());
		insert into usage_entries values (1, now(), 7, now(), 0, 1)`)
	check := env.Start(t, "verify")
	assert.Equal(t, 1, check.Wait())
	assert.Contains(t, check.Output(), "balance: device gate: it has usage entries for package usage 7")
	assert.Contains(t, check.Log(), "problems found: 1")
}
