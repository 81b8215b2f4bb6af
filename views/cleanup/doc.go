// Package cleanup draws the retention page.
package cleanup
