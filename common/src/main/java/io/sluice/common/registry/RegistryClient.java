package io.sluice.common.registry;

import io.sluice.common.api.Caller;
import io.sluice.common.api.Problem;
import io.sluice.common.json.Json;
import io.sluice.common.web.ProblemDocuments;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import org.aopalliance.intercept.MethodInterceptor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.format.support.DefaultFormattingConversionService;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** Makes the route interfaces callable. A refusal is thrown as the registry's own {@link Problem}, an outage as a 503. */
public final class RegistryClient {
    private static final Logger LOG = LoggerFactory.getLogger(RegistryClient.class);

    private final HttpServiceProxyFactory proxies;

    public RegistryClient(RegistryAddress address) {
        var requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(1))
                .build());
        requests.setReadTimeout(Duration.ofSeconds(15));
        requests.enableCompression(false);
        RestClient http = RestClient.builder()
                .baseUrl(address.url())
                .requestFactory(requests)
                .configureMessageConverters(converters -> converters
                        .registerDefaults()
                        .withJsonConverter(new JacksonJsonHttpMessageConverter(Json.MAPPER)))
                .defaultHeaders(headers -> {
                    headers.setBearerAuth(address.token());
                    headers.setContentType(MediaType.APPLICATION_JSON);
                })
                .defaultStatusHandler(HttpStatusCode::isError, (request, response) -> {
                    throw refusal(response);
                })
                .build();
        var conversions = new DefaultFormattingConversionService();
        conversions.addConverter(Caller.class, String.class, Caller::toHeader);
        this.proxies = HttpServiceProxyFactory.builderFor(RestClientAdapter.create(http))
                .conversionService(conversions)
                .build();
    }

    public <T> T routes(Class<T> type) {
        var guarded = new ProxyFactory(proxies.createClient(type));
        guarded.addAdvice((MethodInterceptor) call -> {
            try {
                return call.proceed();
            } catch (RestClientException e) {
                LOG.debug("The registry did not answer: {}", e.getClass().getSimpleName());
                throw Problem.unavailable();
            }
        });
        return type.cast(guarded.getProxy());
    }

    private static Problem refusal(ClientHttpResponse response) throws IOException {
        int status = response.getStatusCode().value();
        if (status == 401) {
            LOG.error("The registry refuses this service: give both the same sluice.registry.token");
        }
        if (status == 401
                || !MediaType.APPLICATION_PROBLEM_JSON.isCompatibleWith(
                        response.getHeaders().getContentType())) {
            return Problem.unavailable();
        }
        return ProblemDocuments.read(status, response.getBody().readAllBytes());
    }
}
