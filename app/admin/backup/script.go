package backup

import (
	"bufio"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

var (
	setStatement    = regexp.MustCompile(`^SET (\w+) = `)
	schemaStatement = regexp.MustCompile(`^CREATE SCHEMA (.+);\n`)
)

// target is what a script has to fit.
type target struct {
	// settings are those that the server knows. A newer pg_restore also switches off ones that it lacks.
	settings []string
	// schemas exist already, often because the user may not create one.
	schemas []string
}

// fit returns a script without the opening statements that the server would refuse. From the
// first definition on it is untouched, since functions and rows may hold any text.
func (t target) fit(script io.Reader) (io.Reader, error) {
	var opening strings.Builder
	for lines := bufio.NewReader(script); ; {
		line, err := lines.ReadString('\n')
		ended := errors.Is(err, io.EOF)
		if err != nil && !ended {
			return nil, err
		}
		if !t.refuses(line) {
			opening.WriteString(line)
		}
		definition := strings.HasPrefix(line, "CREATE ") && !schemaStatement.MatchString(line)
		if definition || ended {
			return io.MultiReader(strings.NewReader(opening.String()), lines), nil
		}
	}
}

func (t target) refuses(line string) bool {
	if setting := setStatement.FindStringSubmatch(line); setting != nil {
		return !slices.Contains(t.settings, setting[1])
	}
	schema := schemaStatement.FindStringSubmatch(line)
	return schema != nil && slices.Contains(t.schemas, schema[1])
}
