package web

// routes registers every area, in alphabetical order.
func (s *server) routes() {
	s.accountRoutes()
	s.agentRoutes()
	s.alertRuleRoutes()
	s.batchRoutes()
	s.brakeRoutes()
	s.cardLifeRoutes()
	s.catalogueRoutes()
	s.channelRoutes()
	s.dashboardRoutes()
	s.deskRoutes()
	s.exportRoutes()
	s.failureRoutes()
	s.groupRoutes()
	s.importRoutes()
	s.listRoutes()
	s.pollingRoutes()
	s.poolRoutes()
	s.reportRoutes()
	s.retentionRoutes()
	s.sandboxRoutes()
	s.signInRoutes()
	s.tokenRoutes()
	s.userRoutes()
	s.webhookRoutes()
}
