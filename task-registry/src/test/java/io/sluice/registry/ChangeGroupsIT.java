package io.sluice.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.sluice.model.problem.Problem;
import io.sluice.registry.admission.ChangeRunner;
import io.sluice.registry.store.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChangeGroupsIT extends RegistryFixture {
    private static final ChangeRunner CHANGES = REGISTRY.bean(ChangeRunner.class);

    private final List<String> announced = new CopyOnWriteArrayList<>();

    @Test
    void workThatThrowsIsUndoneAloneWhereverItStandsInItsGroup() {
        List<CompletableFuture<Void>> ends =
                together(Stream.of(refused("a"), writes("b"), refused("c"), writes("d"), refused("e")));

        assertThat(ends.stream().map(ChangeGroupsIT::failureOf))
                .containsExactly(Problem.class, null, Problem.class, null, Problem.class);
        assertThat(written()).containsExactly("b", "d");
        assertThat(announced).containsExactly("b", "d");
    }

    @Test
    void nobodyIsToldOfAChangeThatWentWithItsTransaction() {
        // As InnoDB does to a deadlock's victim.
        Consumer<Change> rolledBack = change -> {
            change.sql("ROLLBACK").update();
            throw new IllegalStateException();
        };

        List<CompletableFuture<Void>> ends = together(Stream.of(writes("a"), writes("b"), rolledBack, writes("d")));

        List<String> told = Stream.of("a", "b", "c", "d")
                .filter(name -> failureOf(ends.get(name.charAt(0) - 'a')) == null)
                .toList();
        assertThat(told).contains("d").doesNotContain("c").isEqualTo(written()).isEqualTo(announced);
    }

    @Test
    void whatIsDoneOnceInAGroupIsDoneAgainIfItWasUndone() {
        together(Stream.of(writes("a"), once(refused("b")), once(writes("c")), once(writes("d"))))
                .forEach(ChangeGroupsIT::failureOf);

        assertThat(written()).containsExactly("a", "c");
    }

    private static Consumer<Change> once(Consumer<Change> work) {
        return change -> {
            if (change.isFirst("test")) {
                work.accept(change);
            }
        };
    }

    private Consumer<Change> writes(String name) {
        return change -> {
            change.sql("INSERT INTO sweep (prefix) VALUES (?)").params(name).update();
            change.afterCommit(() -> announced.add(name));
        };
    }

    private Consumer<Change> refused(String name) {
        return writes(name).andThen(change -> {
            throw Problem.notFound(name);
        });
    }

    private static List<String> written() {
        return DB.column("SELECT prefix FROM sweep ORDER BY id");
    }

    /** Queues them in order, behind a change that ends only when all of them wait. */
    private static List<CompletableFuture<Void>> together(Stream<Consumer<Change>> works) {
        var allWait = new CompletableFuture<Void>();
        queue(change -> change.afterCommit(allWait::join));
        List<CompletableFuture<Void>> ends = new ArrayList<>();
        try {
            await().until(() -> allWait.getNumberOfDependents() == 1);
            works.forEach(work -> ends.add(queue(work)));
        } finally {
            allWait.complete(null);
        }
        return ends;
    }

    private static CompletableFuture<Void> queue(Consumer<Change> work) {
        List<Thread> caller = new ArrayList<>();
        var end = CompletableFuture.runAsync(() -> CHANGES.run(work), call -> caller.add(new Thread(call)));
        caller.get(0).start();
        await().pollInterval(Duration.ofMillis(5)).until(() -> caller.get(0).getState() == Thread.State.TIMED_WAITING);
        return end;
    }

    private static Class<?> failureOf(CompletableFuture<Void> end) {
        return end.handle((done, failure) ->
                        failure == null ? null : failure.getCause().getClass())
                .join();
    }
}
