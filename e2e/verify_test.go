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
		insert into devices values (1, 'gate', '', now());
		insert into usage_entries values (1, now(), 7, now(), 0, 1)`)
	refusal := env.Refusal(t, "verify")
	assert.Contains(t, refusal, "balance: device gate: it has usage entries for package usage 7")
	assert.Contains(t, refusal, "problems found: 1")
}
