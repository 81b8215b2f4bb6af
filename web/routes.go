package web

// routes registers every area, in alphabetical order.
func (s *server) routes() {
	s.alertRuleRoutes()
	s.catalogueRoutes()
	s.channelRoutes()
	s.listRoutes()
	s.retentionRoutes()
	s.signInRoutes()
	s.tokenRoutes()
	s.userRoutes()
}
