package io.sluice.common.json;

import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** JSON as the services write and read it among themselves. */
public final class Json {
    /** Ignores unknown fields, so that two releases can run side by side during a deploy. */
    public static final JsonMapper MAPPER = configure(JsonMapper.builder()).build();

    private Json() {}

    /** Keeps every digit of a number: a filter on an amount must never pass through a double. */
    public static JsonMapper.Builder configure(JsonMapper.Builder builder) {
        return builder.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    }

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static <T> T read(String json, Class<T> type) {
        return MAPPER.readValue(json, type);
    }
}
