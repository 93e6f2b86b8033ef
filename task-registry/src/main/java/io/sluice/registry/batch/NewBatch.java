package io.sluice.registry.batch;

/** A batch about to be recorded. */
public record NewBatch(Definition definition, Tenants tenants) {}
