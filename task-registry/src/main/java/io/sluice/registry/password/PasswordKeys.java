package io.sluice.registry.password;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Seals passwords with AES-256-GCM. The first key seals and every key opens, so that keys can be rotated. */
@Component
public final class PasswordKeys {
    private static final int SHORTEST_SECRET = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    /** @param prefix starts all that this key seals, and tells nothing about the key */
    private record Key(String prefix, SecretKey aes) {}

    private final SecureRandom random = new SecureRandom();
    private final List<Key> keys;

    PasswordKeys(PasswordSettings settings) {
        List<String> secrets = settings.passwordKeys();
        Assert.isTrue(
                !secrets.isEmpty()
                        && secrets.stream().allMatch(secret -> secret.getBytes(UTF_8).length >= SHORTEST_SECRET),
                "sluice.password-keys must be one or more keys of at least " + SHORTEST_SECRET
                        + " bytes; make one with: openssl rand -hex 32");
        this.keys = secrets.stream()
                .map(secret -> new Key(
                        HexFormat.of().formatHex(derive(secret, "name"), 0, 6) + ":",
                        new SecretKeySpec(derive(secret, "key"), "AES")))
                .toList();
    }

    /** @param owner what it is kept for: copied to another row, it does not open */
    public String seal(String password, String owner) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        try {
            byte[] secret =
                    cipher(Cipher.ENCRYPT_MODE, keys.get(0), nonce, owner).doFinal(password.getBytes(UTF_8));
            return currentPrefix()
                    + HexFormat.of().formatHex(nonce)
                    + HexFormat.of().formatHex(secret);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has AES-GCM", e);
        }
    }

    /** Empty if its key has been taken out of the settings, or it is not this owner's. */
    public Optional<String> open(String stored, String owner) {
        return keys.stream()
                .filter(key -> stored.startsWith(key.prefix()))
                .findFirst()
                .flatMap(key -> {
                    byte[] bytes = HexFormat.of().parseHex(stored, key.prefix().length(), stored.length());
                    try {
                        Cipher cipher = cipher(Cipher.DECRYPT_MODE, key, Arrays.copyOf(bytes, NONCE_BYTES), owner);
                        return Optional.of(
                                new String(cipher.doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES), UTF_8));
                    } catch (AEADBadTagException e) {
                        return Optional.empty();
                    } catch (GeneralSecurityException e) {
                        throw new IllegalStateException("every Java has AES-GCM", e);
                    }
                });
    }

    /** How a password starts that the first key sealed. */
    public String currentPrefix() {
        return keys.get(0).prefix();
    }

    private static Cipher cipher(int mode, Key key, byte[] nonce, String owner) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key.aes(), new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(owner.getBytes(UTF_8));
        return cipher;
    }

    private static byte[] derive(String secret, String purpose) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(purpose.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has HMAC-SHA256", e);
        }
    }
}
