package web

// routes registers every area, in alphabetical order.
func (s *server) routes() {
	s.alertRuleRoutes()
	s.batchRoutes()
	s.catalogueRoutes()
	s.channelRoutes()
	s.listRoutes()
	s.retentionRoutes()
	s.accountRoutes()
	s.brakeRoutes()
	s.dashboardRoutes()
	s.failureRoutes()
	s.pollingRoutes()
	s.deskRoutes()
	s.sandboxRoutes()
	s.exportRoutes()
	s.reportRoutes()
	s.signInRoutes()
	s.tokenRoutes()
	s.userRoutes()
}
