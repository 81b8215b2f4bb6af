// Package platform groups what any program on PostgreSQL would need: the database, the clock,
// refusals, secrets, spreadsheets and the program's own health. It knows nothing of SIM cards,
// and imports nothing from the rest of app.
package platform
