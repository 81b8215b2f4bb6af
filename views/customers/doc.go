// Package customers draws the list of customers, a customer's page, and the forms that add, edit and merge them.
package customers
