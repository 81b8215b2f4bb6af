package ui

import (
	"context"
	"io"
	"maps"
	"strings"

	"github.com/a-h/templ"
)

// Field describes an input. Name and Label are required.
type Field struct {
	// Name is also the Field of the faults that belong beside it.
	Name, Label string
	Hint        string
	// Optional says so in the label.
	Optional bool
	// Type is an Input's HTML type, "text" when blank. A password is never sent back.
	Type string
	// Unit follows an Input or a Number: MB, days.
	Unit string
	// Attrs go on the control: autofocus, autocomplete, placeholder, hx-get.
	Attrs templ.Attributes
}

// Option is one choice. Only Radios and Checkboxes show its Hint.
type Option struct{ Value, Label, Hint string }

// Options offers a closed set, each labelled by the key that is prefix and its name.
func Options[Name ~string](ctx context.Context, prefix string, names ...Name) []Option {
	options := make([]Option, len(names))
	for i, name := range names {
		options[i] = Option{Value: string(name), Label: T(ctx, prefix+string(name))}
	}
	return options
}

// OrAny puts a blank choice first, for a filter.
func OrAny(ctx context.Context, options []Option) []Option {
	return append([]Option{{Label: T(ctx, "ui.any")}}, options...)
}

// withSummary draws its children after the summary of the form's problem. It
// renders them first, since the summary names a field by its label.
func (f *Form) withSummary(action string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		path, _, _ := strings.Cut(action, "?")
		f.prefix = strings.ReplaceAll(path, "/", "-")
		f.labels = map[string]string{}
		children := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		fields, err := templ.ToGoHTML(ctx, children)
		if err != nil {
			return err
		}
		return templ.Join(f.summary(), templ.Raw(fields)).Render(ctx, w)
	})
}

func (f *Form) id(name string) string { return "field" + f.prefix + "-" + name }

func (f *Form) blames(name string) bool { return f.Problem != nil && f.Problem.Field == name }

// control returns the attributes that tie a control to its label, hint and
// error, and notes the label for the summary.
func (f *Form) control(field Field) templ.Attributes {
	if f.labels != nil {
		f.labels[field.Name] = field.Label
	}
	attrs := templ.Attributes{"id": f.id(field.Name), "name": field.Name}
	if field.Hint != "" || f.blames(field.Name) {
		attrs["aria-describedby"] = f.id(field.Name) + "-notes"
	}
	if f.blames(field.Name) {
		attrs["aria-invalid"] = "true"
	}
	maps.Copy(attrs, field.Attrs)
	return attrs
}

func merged(sets []templ.Attributes) templ.Attributes {
	all := templ.Attributes{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}
