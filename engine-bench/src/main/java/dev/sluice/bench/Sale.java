package dev.sluice.bench;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The bean that encoders are timed on. */
public final class Sale implements java.io.Serializable {
    private static final long serialVersionUID = 1;

    private long id;
    private String customer = "";
    private double amount;
    private LocalDate day = LocalDate.EPOCH;
    private int units;

    static List<Sale> random(int count) {
        Random random = new Random(1);
        List<Sale> sales = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Sale sale = new Sale();
            sale.id = i;
            sale.customer = "customer-" + random.nextInt(100_000);
            sale.amount = random.nextDouble() * 1000;
            sale.day = LocalDate.ofEpochDay(18_000 + random.nextInt(3_000));
            sale.units = random.nextInt(100);
            sales.add(sale);
        }
        return sales;
    }

    public long getId() {
        return id;
    }

    public void setId(long id) {
        this.id = id;
    }

    public String getCustomer() {
        return customer;
    }

    public void setCustomer(String customer) {
        this.customer = customer;
    }

    public double getAmount() {
        return amount;
    }

    public void setAmount(double amount) {
        this.amount = amount;
    }

    public LocalDate getDay() {
        return day;
    }

    public void setDay(LocalDate day) {
        this.day = day;
    }

    public int getUnits() {
        return units;
    }

    public void setUnits(int units) {
        this.units = units;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Sale sale
                && id == sale.id
                && customer.equals(sale.customer)
                && amount == sale.amount
                && day.equals(sale.day)
                && units == sale.units;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
