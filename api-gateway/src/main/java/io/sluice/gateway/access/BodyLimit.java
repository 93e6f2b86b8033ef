package io.sluice.gateway.access;

import io.sluice.common.api.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.RequestBodyAdviceAdapter;

/** Refuses a JSON body that is too large, whether or not it gave its length. */
@ControllerAdvice
public final class BodyLimit extends RequestBodyAdviceAdapter {
    /** Room for 10,000 selected ids of 100 characters each. */
    private static final int MOST_MEGABYTES = 2;

    public static byte[] read(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MOST_MEGABYTES << 20);
        if (body.read() >= 0) {
            throw new Problem(413, "body-too-large", "A JSON body may have at most " + MOST_MEGABYTES + " MB.");
        }
        return bytes;
    }

    @Override
    public boolean supports(MethodParameter parameter, Type type, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public HttpInputMessage beforeBodyRead(
            HttpInputMessage message,
            MethodParameter parameter,
            Type type,
            Class<? extends HttpMessageConverter<?>> converter)
            throws IOException {
        return new Whole(message.getHeaders(), new ByteArrayInputStream(read(message.getBody())));
    }

    private record Whole(HttpHeaders getHeaders, InputStream getBody) implements HttpInputMessage {}
}
