package io.sluice.gateway.page;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Lets the gateway's pages load and call nothing but the gateway, and turn no string into markup or script. */
@Component
final class PageHeaders extends OncePerRequestFilter {
    private final String policy;

    PageHeaders(PageSettings settings) {
        policy = String.join(
                "; ",
                "default-src 'none'",
                "script-src 'self'",
                "style-src 'self'",
                "img-src 'self'",
                "connect-src 'self'",
                "base-uri 'none'",
                "form-action 'none'",
                "require-trusted-types-for 'script'",
                "trusted-types lit-html",
                ("frame-ancestors 'self' " + String.join(" ", settings.allowedOrigins())).strip());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        // Swagger UI needs inline styles and writes markup.
        boolean isSwagger = request.getServletPath().startsWith("/swagger-ui/");
        response.setHeader("Content-Security-Policy", isSwagger ? "script-src 'self'; frame-ancestors 'none'" : policy);
        response.setHeader("Referrer-Policy", "same-origin");
        chain.doFilter(request, response);
    }
}
