package io.sluice.worker.dataset;

import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;

/** The beans that extension jars have added. */
public record Extensions(ListableBeanFactory beans) {
    /** @param field where the dataset file names the bean */
    public <T> T named(String field, String name, Class<T> type) {
        List<String> names = List.of(beans.getBeanNamesForType(type));
        if (!names.contains(name)) {
            throw new BadDataset(
                    field,
                    "no extension has a " + type.getSimpleName() + " bean named " + name + ". "
                            + (names.isEmpty()
                                    ? "Put its jar on the worker's loader.path."
                                    : "There are " + String.join(", ", names) + "."));
        }
        return beans.getBean(name, type);
    }

    public <T> List<T> allNamed(String field, List<String> names, Class<T> type) {
        return names.stream().map(name -> named(field, name, type)).toList();
    }
}
