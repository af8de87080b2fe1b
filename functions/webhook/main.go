// Webhook verifies a tracker's event and queues a look. It links none of the
// bot, so that it starts quickly.
package main

import (
	"context"
	"net/http"

	"github.com/aws/aws-lambda-go/events"

	"github.com/dejabug/dejabug/functions/internal/host"
	"github.com/dejabug/dejabug/internal/running/webhook"
	"github.com/dejabug/dejabug/internal/values/config"
)

func main() {
	host.Start(func(h *host.Host) func(context.Context, events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		getHandler := host.WithSecrets(h, func(secrets config.Secrets) (http.Handler, error) {
			return webhook.New(h.Config, secrets, h.Queue, h.Log), nil
		})
		return func(ctx context.Context, event events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
			handler, err := getHandler(ctx)
			if err != nil {
				return events.APIGatewayV2HTTPResponse{}, err // The tracker gets a 500.
			}
			return host.ServeEvent(ctx, handler, event), nil
		}
	})
}
